import subprocess
import sys

SCRIPT = """
import sys
import pyarrow as pa
from textspur.stages.columns import spare_pandas
spare_pandas()
table = pa.table({"n": pa.array([1, 2])})
print("pandas" in sys.modules, table.to_pandas()["n"].sum())
"""


def test_arrow_imports_pandas_only_when_asked_for_a_frame():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "False 3\n"
