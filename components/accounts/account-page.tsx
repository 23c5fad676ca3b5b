"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useMe } from "@/components/shell/use-me";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { api, type ApiInput } from "@/lib/client/api";
import { useAction } from "@/lib/client/queries";
import { EmailField, Form, FormError, NameField, NewPasswordField } from "./form";
import { signIn } from "./session";
import { TokensCard } from "./tokens-card";

function ProfileCard(): ReactNode {
  const { name, email } = useMe();
  const rename = useAction("PATCH /me", () => toast.success("Name saved"));
  return (
    <Card title="Profile">
      <Form onSubmit={(text) => rename.mutate({ name: text("name") })}>
        <div className="grid gap-4 sm:grid-cols-2">
          <NameField defaultValue={name} />
          <EmailField value={email} readOnly />
        </div>
        <FormError error={rename.error} />
        <Button type="submit" className="self-start" pending={rename.isPending}>
          Save name
        </Button>
      </Form>
    </Card>
  );
}

function PasswordCard(): ReactNode {
  const { email } = useMe();
  const { mutate, isPending, error } = useMutation({
    networkMode: "always",
    async mutationFn(input: ApiInput<"POST /me/password">) {
      await api("POST /me/password", input);
      // The change ended every session, this one too.
      await signIn(email, input.password);
      toast.success("Password changed");
    },
  });
  return (
    <Card
      title="Password"
      description="Changing it signs you out everywhere else. Your API tokens keep working."
    >
      <Form
        onSubmit={(text, form) =>
          mutate({ current: text("current"), password: text("password") }, { onSuccess: () => form.reset() })
        }
      >
        <input hidden readOnly autoComplete="username" value={email} />
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <NewPasswordField label="New password" />
        </div>
        <FormError error={error} />
        <Button type="submit" className="self-start" pending={isPending}>
          Change password
        </Button>
      </Form>
    </Card>
  );
}

export function AccountPage(): ReactNode {
  return (
    <div className="mx-auto max-w-3xl space-y-5">
      <PageHeader title="Account" />
      <ProfileCard />
      <PasswordCard />
      <TokensCard />
    </div>
  );
}
