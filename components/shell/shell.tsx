import { type ReactNode, Suspense } from "react";
import { Commands } from "./commands";
import { PhoneBar } from "./phone-bar";
import { Sidebar } from "./sidebar";

/** The frame around every signed-in page. `banners` stand above the page; each is a `Banner`. */
export function Shell({ banners, children }: { banners?: ReactNode; children: ReactNode }) {
  return (
    <Commands>
      <div className="md:pl-56">
        <a href="#page" className="floating fixed top-2 left-2 px-3 py-2 not-focus:sr-only">
          Skip to the page
        </a>
        <aside className="fixed inset-y-0 left-0 hidden w-56 border-r md:block">
          <Sidebar />
        </aside>
        <PhoneBar />
        <main>
          {banners}
          <div id="page" className="mx-auto flex max-w-7xl flex-col gap-5 px-4 pt-5 pb-16 md:px-8 md:pt-7">
            <Suspense>{children}</Suspense>
          </div>
        </main>
      </div>
    </Commands>
  );
}
