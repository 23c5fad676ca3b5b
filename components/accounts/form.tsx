import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { ApiError } from "@/lib/client/api";
import { MIN_PASSWORD_LENGTH } from "@/lib/domain/project/password";

export function messageOf(error: Error): string {
  if (error instanceof TypeError)
    return "The server could not be reached. Check your connection and try again.";
  const fields = error instanceof ApiError ? error.problem.fields : undefined;
  return fields?.length ? fields.map(({ message }) => message).join(" ") : error.message;
}

export function FormError({ error }: { error: Error | null }): ReactNode {
  return error && <Notice tone="error">{messageOf(error)}</Notice>;
}

type FormProps = Omit<ComponentProps<"form">, "onSubmit"> & {
  /** `text` gives a control's value by its name. */
  onSubmit: (text: (name: string) => string, form: HTMLFormElement) => void;
};

export function Form({ onSubmit, className, ...rest }: FormProps): ReactNode {
  return (
    <form
      // Sent before the page's script has loaded, a GET would put the password in the address.
      method="post"
      className={clsx("flex flex-col gap-4", className)}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? ""), event.currentTarget);
      }}
      {...rest}
    />
  );
}

export function NameField(props: ComponentProps<"input">): ReactNode {
  return (
    <Field label="Name">
      <Input name="name" autoComplete="name" required maxLength={100} {...props} />
    </Field>
  );
}

export function EmailField(props: ComponentProps<"input">): ReactNode {
  return (
    <Field label="Email">
      <Input
        name="email"
        type="email"
        autoComplete="username"
        required
        className="read-only:bg-sunken"
        {...props}
      />
    </Field>
  );
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  return (
    <Field label={label} hint={`At least ${MIN_PASSWORD_LENGTH} characters.`}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        required
        minLength={MIN_PASSWORD_LENGTH}
      />
    </Field>
  );
}
