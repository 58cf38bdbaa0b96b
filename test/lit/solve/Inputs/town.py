"""Prints a book whose hub has many errands, of which two matter."""

ERRANDS = 24

print("~ item key, sword\n~ var gold = 0\n== square")
for errand in range(ERRANDS):
    print(f"* [once] Run errand {errand}\n    ~ gold += 1d2\n    -> square")
print("""* [once] Search the well
    ~ if 1d3 > 1
        ~ give(key)
    -> square
* [once] [needs gold >= 3] Buy a sword
    ~ gold -= 3
    ~ give(sword)
    -> square
* Leave -> gate
== gate
~ if not has(key) or ask_number("The number?", 1, 500) != 317
    ~ lose
-> duel
== duel
~ if 1d4 > (3 if has(sword) else 1)
    ~ lose
~ win""")
