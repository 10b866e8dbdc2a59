"""The words that tell a chord from a key, a note, a name or another word.

A table lists English, Spanish, French, Portuguese, Italian and German words, in that order.
"""

from keyid.reading.notes import MODE_WORDS, words

# Chords that are also words. The unlikely ones are far more often words than chords.

HOMONYMS = words("a am e em ab do re mi fa sol la si dom rem mim fam lam sim lab es as des ges")
EXCLAMATIONS = words("go ah eh ao")
UNLIKELY_CHORDS = EXCLAMATIONS | words("""
    co bo ex ax fx ebb ami ama ema emi fab dob ut utm his dis eis ais ces fes
    b/c a/c amin asus sob emma fo ch dessus exalt
""")

# Small words.

INDEFINITE = words("a an un una une d'un um uma uno ein eine einen einem")
DETERMINER = INDEFINITE | words("""
    the this that these those my your his her our their its some another any each every
    el la los las mi mis su tu ese esa este del al
    le les mon ma mes ce cet cette du au
    o os meu minha esse essa
    il lo gli mio mia questo questa quel
    der die das den dem mein meine meiner dieser diese dieses
""")
AND = words("and n plus y et e ed und")
OR = words("or nor vs versus o u ou oppure oder")
TO = words("to into onto a al hacia vers para pra pro nach zu zum auf")
FROM = words("from de desde du do da dal von")
NEXT = words("""
    then next finally lastly afterwards luego despues finalmente puis ensuite enfin depois
    poi quindi infine dann danach schliesslich schließlich zuletzt
""")
THEN = (TO | NEXT) | words("""
    followed by back later before after also again sometimes seguido tambien suivi apres dopo
""")
JOINER = AND | OR | THEN
IN = words("in en em")
OF = words("of de do da di del von")
THIS = words("""
    it it's its this that that's these they we i i'm esta esto estoy estamos c'est est siamo das
""")
BE = words("""
    is are was were be being it's its that's isn't
    es son esta estan estoy era sea seria est sont c'est e sao fica estou sono ist sind steht
""")
HEDGE = words("""
    probably maybe really actually definitely just still now not clearly likely perhaps simply
    all only must should could would might seems apparently here down up like so
    quizas creo plutot talvez forse vielleicht
""")
FILLER = BE | OF | HEDGE | DETERMINER | words("to as")
WHICH = words("what which whats what's wat wut que cual quel quelle qual che quale welche welcher")
ORDINAL = words("""
    first second third fourth last next final other opening main only right real correct home
    primer ultimo premier dernier primeiro primo erste letzte
""")
MODE = frozenset(MODE_WORDS)

# Words that come with chords.

ONE_CHORD = words("chord triad shape arpeggio voicing acorde accord accordo akkord dreiklang griff")
CHORDS = words("chords triads shapes acordes accords accordi akkorde akkorden griffe")
CHORD = ONE_CHORD | CHORDS | {"barre"}
KIND = words("open barred quick brief little final passing plain regular occasional odd surprise")
PROGRESSION = words("""
    progression sequence changes vamp loop turnaround cadence
    progresion secuencia grille enchainement progressao sequencia cifra giro progressione
    akkordfolge
""")
SECTION = words("""
    intro verse verses chorus prechorus pre bridge outro solo interlude instrumental coda ending
    tag hook refrain break riff part section
    verso estrofa estribillo coro puente final parte seccion couplet pont partie
    refrao ponte strofa ritornello finale strophe teil vorspiel zwischenspiel
""")
FORM = words("form structure sections layout forma estructura forme struttura")
CLOSE = words("""
    end ends ending finish finishes finishing closes lands resolves
    termina acaba finit termine fin finisce chiude fine endet
""")
SONG = words("song tune track piece goes go play played strum cancion chanson morceau brano lied")
# After these verbs, "en Sol" is a chord.
ARRIVE = words("""
    empieza empiezo comienza comienzo arranca termina termino acaba acabo resuelve cae terminando
    comeca comeco inizia inizio finisce finisco chiude throw throws threw sneak slip
""")
PLAY = (ARRIVE | CLOSE) | words("""
    play plays playing played strum strums strumming strummed hit hits hold holds holding
    go goes going went move moves moving moved switch switches switching jump jumps change
    start starts starting started begin begins beginning open opens close
    ended land landing resolve resolving runs drop drops walk walks climbs rises falls comes
    return returns stay stays sits alternate alternates alternating repeats loops vamps
    add adds adding added put borrow borrows swap replace
    toco toca tocar tocando toque paso pasa va voy vuelve vuelvo anado agrego sigue continua hace
    joue jouer jouant passe commence finis ajoute fait reste enchaine
    vai vou passo volta volto
    suono suona suonare suonando passa torna torno
    spiele spielt spielen spiel kommt kommen folgt beginnt wechsle wechselt
""")
# These fill out a narration: "and then it goes on up to".
ALONG = THIS | words("he she which there's there get on up down over with en con sur em mit")
CONSIDER = words("""
    could would should might maybe perhaps try tried instead if can why like adding replace swap
    never not no without substitute really tip easier optional
    podria quizas pourrait essayer talvez potrei forse konnte vielleicht statt
""")
HAVE = words("""
    has have had got contains contain includes use uses using used try tried
    tiene tengo lleva usa uso contient utilise tem tenho ha ho hat
""")
WITH = words("""
    with over on from between con entre sobre por avec sur par com su tra mit uber zwischen
""")
OVER = words("over under against for strum strumming sobre sur su sopra uber pour para")

BEHAVE = words("""
    is was being est ist
    fit fits work works belong belongs sound sounds feel feels come comes appear appears show shows
    follows leads lasts goes resolves suena sonne klingt passt
""")

# Words that come with keys and scales.

KEY = words("""
    key keys tonic tonality centre center home
    tonalidad tonalidades tono clave tonica tonalite ton tonique tom tonalidade tonalita chiave
    tonart tonarten tonika grundton
""")
SCALE = words("""
    scale scales mode modes pentatonic pentatonics pent penta harmonic melodic natural
    signature ionian dorian phrygian lydian mixolydian aeolian locrian mixo
    escala modo armadura pentatonica armonica melodica jonico dorico frigio lidio mixolidio eolico
    gamme armure pentatonique harmonique melodique dorien phrygien lydien mixolydien eolien
    harmonico scala misolidio tonleiter pentatonik dorisch phrygisch lydisch mixolydisch
""")
# "A G blues" is in G.
PIECE = PROGRESSION | words("blues song tune piece jam sonata concerto symphony prelude shapes")
RELATIVE = words("relative parallel relativo relativa relatif parallele paralleltonart")
MODULATE = words("""
    modulate modulates modulating modulated modulation transpose transposes transposing transposed
    modula modular transportar transporto transponer transporta module moduler transposer
    transpor trasportare trasporre trasporto moduliert modulieren transponieren transponiere
""")
# A key after these is not the song's own, or not the writer's answer.
IN_PASSING = (RELATIVE | MODULATE) | words("""
    not isn't never original originally sing sings singer voice vocals solo solos soloing improvise
    harmonica harp trumpet sax clarinet whistle usually normally often songs other another example
    last previous mostly always sounds sounding needs want wants wanted prefer hate from
""")
OPINION = words("""
    says said say think thinks thought guess guessed claims insists reckon reckons call calls
    called answer labelled labeled listed marked detected why suggests assumed bet
    dice dicen creo diria dit pense diz acho penso credo sagt meint glaube denke
""")

# Words that come with notes and strings.

TUNING = words("""
    tuning tunings tuned detuned retuned
    afinacion afinada afinado afino afinar accordage accordee afinacao accordatura accordata
    stimmung gestimmt
""")
GUITAR_TUNINGS = words("eadgbe eadghe ebgdae dadgbe ebabdbgbbbeb d#g#c#f#a#d# milaresolsimi")
# These could be progressions too, so they count only in a text about strings.
TUNINGS = GUITAR_TUNINGS | words(
    "dadgad dgdgbd dadf#ad dgcfad gcea dgbe eadg beadg gdae cgda gdgbd"
)
STRING = words("string strings cuerda cuerdas corde cordes corda cordas saite saiten")
NOTES = words("note notes pitches nota notas noten tone")
NOTE = NOTES | words("""
    sharps flats accidentals sostenidos bemoles dieses bemols kreuze vorzeichen
    melody melodies bass bassline root roots pedal drone pitch lead soprano vocal vocals
    melodia bajo melodie basse baixo basso
""")
ABOUT_NOTES = (NOTE | SCALE) | words("""
    spelled spelt spell spelling inversion inversions inverted interval intervals voice voices tones
    octave octaves thirds share contains range
""")
LINE = words("""
    line lines riff lick run walk walks walking climbs sing sings singing sung alto tenor hand
    fret frets fretting voicing voicings arpeggio arp arpeggiating solo 808 horn top bottom
""")
REGISTER = words("low high middle top bottom concert grave aigu aguda agudo tiefe hohe")
INSTRUMENT = words("""
    harmonica harp harps whistle flute clarinet trumpet sax saxophone horn instrument instruments
    flauta clarinete trompeta clarinette trompette gaita mundharmonika klarinette
""")
STRINGED = words("guitar ukulele uke mandolin violin fiddle banjo bass guitarra ukelele guitare")
CAPO = words("""
    capo capoed cejilla cejillo capodastre capotraste capodastro capotasto kapo kapodaster
""")

# Words that a letter names: "plan B", "the B section".

NAMED = words("""
    plan plans option options vitamin grade type class level row room gate side group team model
    size point letter letters version track part parts section sections pattern theme mr usb
    opcion tipo clase grupo cara lado letra parte seccion groupe face partie secao sezione teil
""")
THING = words("section sections part parts side sides paper summit program programming test teil")
# These name all of "the keys C, G and D".
PLURALS = words("keys scales modes notes strings parts sections options plans sides letters")

# Numbers and marks.

NUMBER = words("1 2 3 4 5 6 7 8 9 10 11 12 16 one two three four six eight")
NUMERAL = words("i ii iii iv v vi vii bii biii bvi bvii v7 iim iiim vim im ivm")
COUNTED = words("""
    times time bars bar beats beat measures counts fret frets string strings strums minutes
    veces compases tiempos traste fois mesures temps vezes compassos volte battute mal takte
""")
# What may stand on a line of chords.
DIRECTION = (SECTION | COUNTED | CHORD) | words("""
    first second last final main
    repeat repeats twice once hold let ring stop mute muted fade out end fine al rit tacet pause
    fill strum single bis then and to or etc capo post instr fin on
""")

# Words that no letter names, and that follow no article: "the F is odd", "A then D".
GRAMMAR = (FILLER | JOINER | IN | WHICH | WITH) | (PLAY | HAVE | BEHAVE | OPINION)
GRAMMAR |= words("""
    i i'm i've i'd you we he she they it me them there there's who how when where
    but if because while than for at about around under without instead until near toward towards
    through during except although though
    do does did doesn't don't can can't will won't keep keeps mean means
    first last twice once mostly mainly always never too both either
    please pls plz thanks thx lol help ok okay hi hey hello yes no well right etc together
    pero si se como cuando donde sin hay solo primero gracias favor hola
    mais je j'ai on dans pour sans quand comme donc merci svp stp d'abord ca
    mas eu na nos primeiro obrigado ma io per senza prima grazie
    aber ich im am an bei ohne wenn weil erst zuerst bitte danke
""")

MUSIC = (CHORD | PROGRESSION | KEY | SCALE | MODE | CAPO | SECTION - NAMED) | words("""
    song songs tune music musical guitar piano ukulele uke band jam harmony chart tab bar bars
    play plays playing played strum strumming resolve resolves diatonic dominant
    cancion guitarra toco tocar tocando chanson morceau guitare joue jouer
    musica violao canzone brano chitarra suono suonare lied stuck gitarre spiele spielen
""")

# Words that give away a language whose habits change a reading.
LANGUAGES = {
    "english": words("the what which key is of and this chords play it my with"),
    "german": words("""
        welche welcher tonart ist sind und der das ich akkorde akkord spiele dann nicht mit steht
        strophe lied
    """),
    "portuguese or italian": words("""
        qual tom tonalidade sao estou fica depois che tonalita accordi sono suono canzone poi
        quindi agora voce nao
    """),
    "spanish or french": words("que tonalidad tono son y cual quelle tonalite est et sont les"),
}
