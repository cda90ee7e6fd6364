import { PageHeader } from "@/components/ui/page-header";
import { Webhooks } from "@/components/webhooks/webhooks";
import { Account } from "./account";
import { ApiTokens } from "./api-tokens";
import { Invites } from "./invites";
import { People } from "./people";

/** Each child is a `Section` that loads its own data. */
export function Settings() {
  return (
    <>
      <PageHeader
        title="Settings"
        description="Your account, who else can use this server, and where its alerts go."
      />
      <div className="flex max-w-4xl flex-col gap-8">
        <Account />
        <ApiTokens />
        <People />
        <Invites />
        <Webhooks />
      </div>
    </>
  );
}
