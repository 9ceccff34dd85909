/**
 * A field can vanish under someone's fingers, as when a review is replaced. The rest of their sentence must not run as
 * shortcuts, one of which approves. So the field is remembered until they show that they have left it.
 */
let field: Element | undefined;

const isField = (target: EventTarget | null): target is Element =>
  target instanceof Element && target.matches('input, textarea, select');

const follow = ({ target }: Event) => (field = isField(target) ? target : undefined);
document.addEventListener('input', follow, true);
document.addEventListener('click', follow, true);
// A dialog that vanishes gives the focus back by itself, which shows nothing.
document.addEventListener('focusin', (event) => (isField(event.target) || !wasCutOff()) && follow(event), true);
document.addEventListener(
  'keydown',
  ({ key, target, isComposing }) => {
    const submits = key === 'Enter' && target instanceof HTMLInputElement;
    if (!isComposing && (key === 'Escape' || submits)) doneTyping();
  },
  true,
);

export function doneTyping(): void {
  field = undefined;
}

export const wasCutOff = (): boolean => field?.isConnected === false;
