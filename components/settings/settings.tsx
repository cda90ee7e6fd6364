import { PageHeader } from "@/components/ui/page-header";
import { Account } from "./account";
import { ApiTokens } from "./api-tokens";
import { Invites } from "./invites";
import { People } from "./people";

/** Each child is a `Section` that loads its own data. */
export function Settings() {
  return (
    <>
      <PageHeader title="Settings" description="Your account, and who else can use this server." />
      <div className="flex max-w-4xl flex-col gap-8">
        <Account />
        <ApiTokens />
        <People />
        <Invites />
      </div>
    </>
  );
}
