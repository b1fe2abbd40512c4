"""What colours, tokens and bots are called."""

from monopoly_panel.messages import N_

TOKENS = {
    "rickshaw": N_("Rickshaw"),
    "boat": N_("Boat"),
    "tiger": N_("Tiger"),
    "hilsa": N_("Hilsa"),
    "lily": N_("Water lily"),
    "kite": N_("Kite"),
    "tea": N_("Tea cup"),
    "mango": N_("Mango"),
}
LEVEL_NAMES = {
    "easy": N_("Easy bot"),
    "normal": N_("Normal bot"),
    "hard": N_("Hard bot"),
    "expert": N_("Expert bot"),
    "random": N_("Random bot"),
}
# Birds of Bangladesh.
BOT_NAMES = ("Doyel", "Moyna", "Shalik", "Tuntuni", "Bulbuli", "Kokil", "Babui", "Tiya")
