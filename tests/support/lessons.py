OWN_LESSON = {
    "title": "Buying <Banani>",
    "steps": [
        {
            "scenario": {
                "players": ({"name": "Asha", "position": "Gulshan-1"}, "Rafi"),
                "dice": [(1, 2)],
            },
            "text": "**Banani** is near.\n\n- It costs {price('Banani')}.\n- <i>Buy</i> it.",
            "spotlight": ["Banani"],
            "moves": ["roll", "Asha: buy Banani"],
        },
        {
            "text": "You have {cash('Asha')}.",
            "question": "What does a *mortgage* pay?",
            "answer": "mortgage('বনানী')",
            "hint": ("Halve it.",),
            "moves": ["mortgage Banani"],
            "after": "Only half.",
        },
    ],
}
