// Milliseconds from a click to the frame in which the board shows the next move.
(button, board) => new Promise((done) => {
  const [began, move] = [performance.now(), board.dataset.move];
  const look = () => (board.dataset.move === move ? requestAnimationFrame(look) : done(performance.now() - began));
  button.click();
  look();
})
