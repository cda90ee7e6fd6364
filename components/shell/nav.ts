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

type NavGroup = { title?: string; pages: { href: string; label: string; icon: LucideIcon }[] };

export const NAV: NavGroup[] = [
  {
    pages: [
      { href: "/", label: "Overview", icon: LayoutDashboard },
      { href: "/agents", label: "Agents", icon: Bot },
      { href: "/tasks", label: "Tasks", icon: ListTodo },
      { href: "/calls", label: "Calls", icon: ArrowLeftRight },
      { href: "/runs", label: "Runs", icon: ReceiptText },
      { href: "/crossings", label: "Crossings", icon: TrendingUp },
      { href: "/spend", label: "Spend", icon: Wallet },
      { href: "/holds", label: "Holds", icon: CirclePause },
    ],
  },
  {
    title: "Policy",
    pages: [
      { href: "/registry", label: "Registry", icon: Boxes },
      { href: "/projects", label: "Projects", icon: FolderKanban },
      { href: "/hints", label: "Hints", icon: Signpost },
    ],
  },
  {
    title: "Administration",
    pages: [
      { href: "/audit", label: "Audit", icon: ScrollText },
      { href: "/settings", label: "Settings", icon: Settings },
    ],
  },
];
