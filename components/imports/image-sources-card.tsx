import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Form, FormError, messageOf } from "@/components/accounts/form";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Loaded } from "@/components/ui/states";
import { useAction, useApi } from "@/lib/client/queries";

function Source({ source, s3 }: { source: string; s3: boolean }): ReactNode {
  const remove = useAction("DELETE /image-sources");
  return (
    <li className="space-y-2 px-4 py-2">
      <div className="flex items-center gap-3">
        <span className="min-w-0 font-mono text-[13px] wrap-anywhere">{source}</span>
        {source.startsWith("s3:") && !s3 && <Badge tone="warn">Needs the GOLDSTEP_S3 settings</Badge>}
        <Button
          size="sm"
          variant="ghost"
          className="ml-auto"
          aria-label={`Remove ${source}`}
          pending={remove.isPending}
          onClick={() => remove.mutate({ source })}
        >
          Remove
        </Button>
      </div>
      <FormError error={remove.error} />
    </li>
  );
}

export function ImageSourcesCard(): ReactNode {
  const query = useApi("GET /image-sources", {});
  const allow = useAction("POST /image-sources");
  return (
    <Card
      flush
      aria-label="Image sources"
      title="Image sources"
      description="Where a run gives an image as an address, it is fetched only from these places: once, at import. Any lead can then import the images kept there."
    >
      <Loaded query={query}>
        {({ sources, s3 }) =>
          sources.length === 0 ? (
            <p className="px-4 py-3 text-muted">None is allowed, so no address is fetched.</p>
          ) : (
            <ul className="divide-y divide-line">
              {sources.map((source) => (
                <Source key={source} source={source} s3={s3} />
              ))}
            </ul>
          )
        }
      </Loaded>
      <Form
        className="border-t p-4"
        onSubmit={(text, form) => allow.mutate({ source: text("source") }, { onSuccess: () => form.reset() })}
      >
        <Field
          label="Host or bucket"
          hint="A whole host, a folder on a shared host such as https://storage.example.com/my-bucket, or s3://my-bucket."
          error={allow.error && messageOf(allow.error)}
        >
          <div className="flex max-w-xl gap-2">
            <Input
              name="source"
              required
              maxLength={500}
              autoComplete="off"
              spellCheck={false}
              placeholder="https://images.example.com"
            />
            <Button type="submit" pending={allow.isPending}>
              <Plus /> Allow
            </Button>
          </div>
        </Field>
      </Form>
    </Card>
  );
}
