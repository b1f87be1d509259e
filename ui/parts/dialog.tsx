import { type ReactNode, useId, useLayoutEffect, useRef } from "react";

interface DialogProps {
  title: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** The browser's own modal dialog, which holds the focus and gives it back. */
export function Dialog({ title, onClose, className, children }: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={className}
      aria-labelledby={id}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

interface FormProps {
  /** Is given a function that reads the form's fields by name. */
  onSubmit: (field: (name: string) => string) => void;
  className?: string;
  children: ReactNode;
}

export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  return (
    <form
      {...props}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? "").trim());
      }}
    />
  );
}

export function FormDialog({
  action,
  onSubmit,
  children,
  ...dialog
}: DialogProps & FormProps & { action: string }): ReactNode {
  return (
    <Dialog {...dialog}>
      <Form className="stack" onSubmit={onSubmit}>
        {children}
        <div className="actions">
          <button type="button" onClick={dialog.onClose}>
            Cancel
          </button>
          <button type="submit" className="primary">
            {action}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
