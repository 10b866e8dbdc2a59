"""Why an engine is wrong.

`mistakes` says what is wrong with one answer, and `blame` names the `causes`. Each cause gives a
`Failure`, as do the `audits` and the hunt. `tracing` asks plainer `drafts` of a failing question to
find its trigger, and `findings` gathers the failures.
"""
