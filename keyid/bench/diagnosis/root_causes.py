from keyid.bench.diagnosis.causes import Cause

RootCause = Cause
