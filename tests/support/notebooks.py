import nbformat

from tests.support.servers import ROOT

NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SMALL = "GAMES, MAX_TURNS, WORKERS, TRAINING_GAMES, TEST_GAMES = 5, 8, 1, 1, 1"


def tagged(notebook, tag):
    return [cell for cell in notebook.cells if tag in cell.metadata.get("tags", [])]


def read_small(path, sizes=""):
    """With few and short games."""
    notebook = nbformat.read(path, as_version=4)
    for cell in tagged(notebook, "parameters"):
        cell.source = f"{SMALL}\n{sizes}"
    return notebook


def write_notebook(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)


def run_cell(page, index):
    page.locator(".jp-Cell .cm-content").nth(index).click()
    page.keyboard.press("Control+Enter")
    return page.locator(".jp-Cell").nth(index)
