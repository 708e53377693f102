from scoring.resultfiles import ResultFile

RESULT_FILE = ResultFile(
    required=("ending", "player"), texts=("ending",), tolerated=("match-forfeit",)
)
