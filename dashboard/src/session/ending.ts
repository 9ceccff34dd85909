const ENDED = 'deskhand-session-ended';

/** Set while the person's own sign-out is under way or done. */
export const signOut = { isAsked: false };

/** Called as the page's account goes. What was typed is kept, unless they have signed out themselves. */
export function noteEnding(): void {
  if (signOut.isAsked) sessionStorage.clear();
  else sessionStorage.setItem(ENDED, 'true');
}

/** Whether this tab has lost a session without being asked to. */
export const wasEnded = (): boolean => sessionStorage.getItem(ENDED) !== null;
