import { ROLES, type Role } from "@/common/permissions";

export const ROLE_WORDS: Record<Role, { label: string; summary: string }> = {
  owner: {
    label: "Owner",
    summary: "Can do everything, including allowing more spending and managing people.",
  },
  operator: {
    label: "Operator",
    summary: "Sees everything, places and releases holds, and lowers ceilings.",
  },
  viewer: { label: "Viewer", summary: "Sees everything and changes nothing." },
};

export const ROLE_OPTIONS = ROLES.map((value) => ({ value, label: ROLE_WORDS[value].label }));
