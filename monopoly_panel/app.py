"""The served app: `panel serve monopoly_panel/app.py`. It runs once for each visit."""

import panel as pn

import monopoly_panel as mp

if pn.state.served:
    mp.play().servable()
