from keyid.bench.diagnosis.failures import Failure

Example = Failure
