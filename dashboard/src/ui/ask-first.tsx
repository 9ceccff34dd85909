import { useState, type ComponentProps } from 'react';
import { Button } from './button';
import { Dialog } from './dialog';

interface Props extends Pick<ComponentProps<typeof Button>, 'look' | 'shortcut' | 'disabled'> {
  readonly label: string;
  readonly title: string;
  readonly hint: string;
  readonly run: () => void;
}

/** A button that says what it will do, and waits for Enter. */
export function AskFirst({ label, title, hint, run, ...button }: Props) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button {...button} onPress={() => setAsking(true)}>
        {label}
      </Button>
      {asking && <Dialog title={title} hint={hint} onClose={close} submit={{ label, run: () => (close(), run()) }} />}
    </>
  );
}
