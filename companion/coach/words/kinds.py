"""The kinds of mistake, each with its name and a word of advice."""

KINDS = {
    "finish": (
        "Missing the end of the game",
        "Before each placement, check whether this round can win or lose the game.",
    ),
    "research": (
        "Researching too slowly",
        "Add up the next spaces' costs, and pick the die that leaves nothing over.",
    ),
    "digging": (
        "Digging late",
        "The last research space needs a large room. Dig early, and with high dice.",
    ),
    "energy": (
        "Wasting energy",
        "Count what the round's rooms will cost before you place, and what the track can hold.",
    ),
    "damage": (
        "Taking needless damage",
        "Give a low die, or the AA gun, to the column whose ship is nearest the city.",
    ),
    "mothership": (
        "Letting the mothership come down",
        "A ship on a mothership symbol costs a whole round. Check each landing first.",
    ),
    "ships": (
        "Leaving ships in bad places",
        "Land several ships on explosions in the round in which the fighters fly.",
    ),
    "robots": (
        "Neglecting robots",
        "A robot is an extra die for several rounds, and moves no ship. Build one early.",
    ),
    "rerolls": (
        "Rerolling at the wrong moment",
        "Place good grey dice before a white one, and a white one first when the rest are poor.",
    ),
    "powers": (
        "Using a power at the wrong moment",
        "Keep a power until it gains most of a round, but do not end the game with it unused.",
    ),
    "position": (
        "Preparing the next round poorly",
        "Look at the mothership's next action before you choose between two equal moves.",
    ),
}
