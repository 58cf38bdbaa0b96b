"""Passes its input on, and fails unless that is UTF-8 with no control code but the line feed."""

import re
import sys

text = sys.stdin.buffer.read().decode()
print(text)
sys.exit(re.search("[\0-\t\v-\x1f\x7f-\x9f]", text) and "the output holds a control code")
