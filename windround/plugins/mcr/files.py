from scoring.resultfiles import ResultFile

RESULT_FILE = ResultFile(
    required=("value", "winner", "discarder"),
    flags=("chicken",),
    tolerated=("dead-hand", "out-of-session"),
)
