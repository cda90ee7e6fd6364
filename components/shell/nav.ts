import {
  ArrowLeftRight,
  Bot,
  Boxes,
  CirclePause,
  FolderKanban,
  LayoutDashboard,
  ListTodo,
  type LucideIcon,
  ReceiptText,
  ScrollText,
  Settings,
  Signpost,
  TrendingUp,
  Wallet,
} from "lucide-react";

/** `key`, after G, goes to it. */
type Page = { href: string; label: string; icon: LucideIcon; key: string };
type NavGroup = { title?: string; pages: Page[] };

export const NAV: NavGroup[] = [
  {
    pages: [
      { href: "/", label: "Overview", icon: LayoutDashboard, key: "o" },
      { href: "/agents", label: "Agents", icon: Bot, key: "a" },
      { href: "/tasks", label: "Tasks", icon: ListTodo, key: "t" },
      { href: "/calls", label: "Calls", icon: ArrowLeftRight, key: "c" },
      { href: "/runs", label: "Runs", icon: ReceiptText, key: "u" },
      { href: "/crossings", label: "Crossings", icon: TrendingUp, key: "x" },
      { href: "/spend", label: "Spend", icon: Wallet, key: "s" },
      { href: "/holds", label: "Holds", icon: CirclePause, key: "h" },
    ],
  },
  {
    title: "Policy",
    pages: [
      { href: "/registry", label: "Registry", icon: Boxes, key: "r" },
      { href: "/projects", label: "Projects", icon: FolderKanban, key: "p" },
      { href: "/hints", label: "Hints", icon: Signpost, key: "i" },
    ],
  },
  {
    title: "Administration",
    pages: [
      { href: "/audit", label: "Audit", icon: ScrollText, key: "l" },
      { href: "/settings", label: "Settings", icon: Settings, key: "," },
    ],
  },
];

export const PAGES = NAV.flatMap(({ pages }) => pages);
