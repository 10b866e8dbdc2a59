"""The words that tell a chord from a key, a note, a name or another word.

English, Spanish, French, Portuguese, Italian and German, in that order, share each table.
"""

from keyid.reading.notes import MODE_WORDS, SIGN_WORDS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Chords that are also words.

# Read as chords only among other chords, and never as a sentence's first word.
UNLIKELY_CHORDS = _words("""
    go ah eh ao co bo ex ax fx ebb ami ama ema emi fab dob ut utm his dis eis ais ces fes b/c a/c
""")
HOMONYMS = UNLIKELY_CHORDS | _words("""
    a am e em ab do re mi fa sol la si dom rem mim fam lam sim lab es as des ges
""")

# Small words.

INDEFINITE = _words("a an un una une um uma uno ein eine einen einem")
DETERMINERS = INDEFINITE | _words("""
    the this that these those my your his her our their its some another any each every
    el la los las mi mis su tu ese esa este esta del al
    le les mon ma mes ce cet cette du au
    o os meu minha esse essa
    il lo gli mio mia questo questa quel
    der die das den dem mein meine meiner dieser diese dieses
""")
AND = _words("and n plus y et e ed und")
OR = _words("or nor vs versus o u ou oppure oder")
THEN = _words("""
    then to into followed by back finally next later before after also again lastly onto
    luego despues a al hacia seguido finalmente tambien
    puis ensuite vers suivi enfin apres
    depois para pra pro
    poi quindi infine dopo
    dann danach nach zu zum auf schliesslich schließlich zuletzt
""")
IN = _words("in en em")
OF = _words("of de do da di del von")
BE = _words("""
    is are was were be being it's its that's isn't
    es son esta estan era sea seria est sont c'est e sao sono ist sind
""")
HEDGES = _words("""
    probably maybe really actually definitely just still now not clearly likely perhaps simply
    all only must should could would might seems apparently here down up
""")
WHICH = _words("what which whats what's wat wut que cual quel quelle qual che quale welche welcher")
ASKS_YES_OR_NO = _words("is are isn't would does could es est ist sind")

# Words that come with chords.

CHORD = _words("""
    chord chords triad triads shape shapes arpeggio barre voicing progression sequence changes
    vamp loop turnaround cadence
    acorde acordes progresion secuencia accord accords grille enchainement
    progressao sequencia cifra accordo accordi giro progressione
    akkord akkorde akkorden akkordfolge griff griffe
""")
ONE_OF_A_KIND = _words("chord triad shape progression sequence vamp loop turnaround cadence")
SECTION = _words("""
    intro verse verses chorus prechorus pre bridge outro solo interlude instrumental coda ending
    tag hook refrain break riff part section
    verso estrofa estribillo coro puente final parte seccion couplet pont partie
    refrao ponte strofa ritornello finale strophe teil vorspiel zwischenspiel
""")
# After these verbs, "in G" is a chord.
ENDS_IN = _words("""
    empieza empiezo comienza comienzo arranca termina termino acaba acabo resuelve cae terminando
    comeca comeco resolve inizia inizio finisce finisco chiude
""")
PLAY = ENDS_IN | _words("""
    play plays playing played strum strums strumming strummed hit hits hold holds holding
    go goes going went move moves moving moved switch switches switching jump jumps change
    start starts starting started begin begins beginning open opens
    end ends ending ended finish finishes finishing land lands landing resolve resolves resolving
    return returns stay stays sits alternate alternates alternating repeats loops vamps
    add adds adding added use uses using used throw throws borrow borrows try tried swap replace
    has have had got contains includes with over on from between
    toco toca tocar tocando toque uso usa paso pasa va voy vuelve vuelvo tiene tengo lleva con
    entre sobre anado agrego
    joue jouer jouant passe commence finit finis termine ajoute avec sur par
    tem tenho vai vou passo volta volto com
    suono suona suonare suonando passa torna torno ha ho su tra
    spiele spielt spielen spiel kommt kommen folgt beginnt endet wechsle wechselt hat mit uber
    zwischen
""")

# Words that come with keys and scales.

KEY = _words("""
    key keys tonic tonality tonal centre center home signature
    tonalidad tonalidades tono clave tonica tonalite ton tonique tom tonalidade tonalita chiave
    tonart tonarten tonika grundton
""")
SCALE = _words("""
    scale scales mode modes pentatonic pentatonics blues harmonic melodic natural
    ionian dorian phrygian lydian mixolydian aeolian locrian
    escala modo pentatonica armonica melodica jonico dorico frigio lidio mixolidio eolico locrio
    gamme pentatonique harmonique melodique dorien phrygien lydien mixolydien eolien
    harmonica scala misolidio
    tonleiter pentatonik dorisch phrygisch lydisch mixolydisch
""")
RELATIVE = _words("relative parallel relativo relativa relatif parallele paralleltonart")
MODULATE = _words("""
    modulate modulates modulating modulated modulation transpose transposes transposing transposed
    modula modular transportar transporto transponer transporta module moduler transposer
    transpor trasportare trasporre trasporto moduliert modulieren transponieren transponiere
""")
OPINION = _words("""
    says said say think thinks thought guess guessed claims insists reckon reckons call calls
    called answer labelled labeled listed marked detected
    dice dicen creo dit pense diz acho penso credo sagt meint glaube denke
""")

# Words that come with notes and strings.

TUNING = _words("""
    tuning tunings tuned tune tuner detuned retuned standard drop dropped
    afinacion afinada afinado afino afinar accordage accordee afinacao accordatura accordata
    stimmung gestimmt
""")
STRING = _words("string strings cuerda cuerdas corde cordes corda cordas saite saiten")
NOTE = _words("""
    note notes melody bass bassline root pedal drone sharps flats accidentals pitch pitches
    sing sings singing sang
    nota notas melodia bajo sostenidos bemoles melodie basse dieses bemols baixo basso
    tone noten
""")
REGISTER = _words("low high middle top bottom grave aigu aguda agudo tiefe hohe")
INSTRUMENT = _words("""
    harmonica harp whistle flute clarinet trumpet sax saxophone horn instrument instruments
    armonica flauta clarinete trompeta clarinette trompette gaita mundharmonika klarinette
""")

# Words that a letter names: "plan B", "the B section".

NAMED = _words("""
    plan plans option options choice vitamin vitamins grade grades type class level row seat room
    gate platform terminal building block floor exhibit appendix figure table page chapter side
    group team model series size point points letter letters column cell version track
    part parts section sections pattern theme mr mrs ms dr press pressed pressing usb
    opcion vitamina tipo clase nivel sala aula grupo cara lado letra parte seccion
    vitamine salle groupe face niveau partie opcao plano secao opzione sezione
    gruppe klasse raum seite teil abschnitt
""")
THING = _words("""
    section sections part parts side sides paper sheet size summit countries leaders
    program programs programming programmer code developer compiler language library app class
    test tests testing battery batteries cable drive grade grades student level levels list team
    button licence license teil radio
""")
GRADED = _words("got get gets getting scored earned received gave me saque eu tirei preso")

# Numbers and marks.

COUNTED = _words("""
    times time bars bar beats beat measures counts fret frets string strings strums minutes
    veces compases tiempos traste fois mesures temps vezes compassos volte battute mal takte
""")
CHORD_NUMBERS = _words("power sixth ninth eleventh thirteenth sexta novena nona neuvieme sesta")
# What may stand on a line of chords.
DIRECTIONS = (SECTION | COUNTED) | _words("""
    repeat repeats twice once hold let ring stop mute muted fade out end fine al rit tacet pause
    fill strum single bis then and to or chords acordes accords accordi akkorde etc capo
    first second last st nd rd th 1st 2nd 3rd 4th main post instr fin
""")

# Words that no letter names, and that follow no article: "the F is odd", "A then D".
GRAMMAR = (DETERMINERS | AND | OR | THEN | IN | OF | BE | HEDGES | WHICH | PLAY | OPINION) | _words("""
        i i'm i've i'd you we he she they it me them there there's who why how when where
        but so if because while as than like for at about around under without instead until
        do does did doesn't don't can can't will won't fit fits work works belong belongs
        sound sounds feel feels come comes appear appears show shows keep keeps mean means
        first last twice once mostly mainly basically always never sometimes too both either
        please pls plz thanks thx lol help ok okay hi hey hello yes no well right etc together
        pero si se como cuando donde por sin hay suena solo primero gracias favor hola
        mais je j'ai il on dans pour sans quand comme donc merci svp stp sonne d'abord ca
        mas eu na nos fica estou primeiro obrigado
        ma io per senza prima grazie
        aber ich im am an bei ohne wenn weil erst zuerst bitte danke klingt passt
    """)

MUSIC = (CHORD | KEY | SCALE | SECTION - NAMED | frozenset(MODE_WORDS)) | _words("""
    song songs tune music musical guitar piano ukulele uke band jam harmony capo chart tab bar
    play plays playing played strum strumming resolve resolves diatonic dominant
    cancion guitarra toco tocar tocando cejilla chanson morceau guitare joue jouer
    musica violao canzone brano chitarra suono suonare lied stuck gitarre spiele spielen
""")

# Words that give away a language whose habits change a reading.
ENGLISH = _words("the what which key is of and this chords play it my with")
GERMAN = _words("""
    welche welcher tonart ist sind und der das ich akkorde akkord spiele dann dur moll nicht mit
    steht strophe lied
""")
PORTUGUESE_OR_ITALIAN = _words("""
    qual tom tonalidade sao musica estou fica depois che tonalita accordi sono suono canzone poi
""")


def starts_with_article(name: str) -> bool:
    """`a minor` and `a flat` may go on with "detail" and "tyre"."""
    return name.startswith("a ") and name[2:] in _ADJECTIVES


_ADJECTIVES = {*MODE_WORDS, *SIGN_WORDS, "diminished", "suspended", "power", "seventh", "7", "7th"}
_ADJECTIVES |= {
    f"{kind} {size}" for kind in ("major", "minor", "dominant") for size in ("7", "7th", "seventh")
}
CLOSERS = (
    IN
    | BE
    | _words("what which please pls for at over on but so que qual che quelle por mais pero")
)
