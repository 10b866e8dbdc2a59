"""Ask, Grid, Browse, Song, Changes and Findings."""
