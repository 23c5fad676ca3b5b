/** For a delayed change of the address. React cancels timers a moment after a navigation, so one can fire on the next page. */
export function onThisPage(action: () => void): () => void {
  const { pathname } = location;
  return () => {
    if (location.pathname === pathname) action();
  };
}
