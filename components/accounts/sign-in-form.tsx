import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { EmailField, Form, FormError } from "./form";
import { signIn } from "./session";

interface SignInFormProps {
  /** The only address that may sign in here. */
  email?: string;
  action: string;
  onSignedIn: () => Promise<unknown>;
}

export function SignInForm({ email, action, onSignedIn }: SignInFormProps): ReactNode {
  const { mutate, isPending, error } = useMutation({
    networkMode: "always",
    mutationFn: (text: (name: string) => string) => signIn(text("email"), text("password")).then(onSignedIn),
  });
  return (
    <Form onSubmit={(text) => mutate(text)}>
      <EmailField defaultValue={email} readOnly={!!email} autoFocus={!email} />
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required autoFocus={!!email} />
      </Field>
      <FormError error={error} />
      <Button type="submit" variant="primary" pending={isPending}>
        {action}
      </Button>
    </Form>
  );
}
