"""A book whose sections all share their code, so that it has many states and is quick to solve."""

FORDS = 60

print("~ var life = 40 + 1d60\n~ var luck = 1d20\n~ var fame = 1d6")
for ford in range(FORDS):
    print(f"""== ford{ford}
* Wade
    ~ life = max(life - 2, 0)
* Jump
    ~ if 1d20 > luck
        ~ life = max(life - 1d2, 0)
-> ford{ford + 1}""")
print(f"== ford{FORDS}\n~ if life + fame > 1d100\n    ~ win\n~ lose")
