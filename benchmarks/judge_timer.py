"""Times the offline judge of whichever checkout is on the path. judge.py starts it.

Each line that it reads is a rubric's name and cases, in JSON. It answers with the CPU seconds that they took.
"""

import asyncio
import json
import sys
import time

from firsthand.judges import load_rubric
from firsthand.judges.offline import OfflineJudge
from firsthand.records import Case

judge = OfflineJudge()
for line in sys.stdin:
    name, rows = json.loads(line)
    rubric, cases = load_rubric(name), [Case(*row) for row in rows]
    used = time.process_time()
    asyncio.run(judge.judge(cases, rubric))
    print(time.process_time() - used, flush=True)
