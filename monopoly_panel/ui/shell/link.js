// Takes a link's key out of the address bar, and keeps it for this tab until the server has it.
function takeLink() {
  const address = new URL(location.href);
  try {
    if (/^\w{4}-[\w-]{0,20}$/.test(address.searchParams.get("key"))) {
      window.monopolyLink = location.search;
      address.searchParams.delete("key");
      history.replaceState(history.state, "", address);
      sessionStorage.monopolyLink = window.monopolyLink;
    }
    return (window.monopolyLink ??= sessionStorage.monopolyLink);
  } catch {
    return window.monopolyLink; // storage is blocked
  }
}

function forgetLink() {
  delete window.monopolyLink;
  try {
    delete sessionStorage.monopolyLink;
  } catch {
    // Then nothing was stored.
  }
}
