"""Ask, Grid, Browse and Audits."""
