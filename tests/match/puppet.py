"""A GTP engine that does as it is told: `puppet.py ANSWER...` gives its answers to genmove.

`die`, `hang`, `slow` and `flood` misbehave; `score=B+1` sets its count. Out of answers, it passes.
"""

import sys
import time

moves = [word for word in sys.argv[1:] if "=" not in word]
facts = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
print("A banner, which is not GTP", flush=True)
for line in sys.stdin:
    command, reply = line.split()[0], "= "
    if command == "name":
        reply += facts.get("name", "Puppet")
    elif command == "final_score":
        reply = f"= {facts['score']}" if "score" in facts else "? unknown command"
    elif command == "genmove":
        move = moves.pop(0) if moves else "pass"
        if move == "die":
            sys.exit("out of memory")
        while move == "hang":
            time.sleep(1)
        while move == "flood":
            print("x" * 9999)
        if move == "slow":
            move = time.sleep(0.05) or "pass"
        reply += move
    elif command == facts.get("refuse"):
        reply = "? I would rather not"
    print(reply, end="\r\n\r\n", flush=True)
    if command == "quit":
        break
