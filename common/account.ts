import { z } from "zod";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "./password-limits";
import { ROLES } from "./permissions";

export const roleSchema = z.enum(ROLES, "A role is owner, operator or viewer.");

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254, "An email address can have at most 254 characters.")
  .pipe(z.email("An email address looks like name@example.com."));

export const passwordSchema = z
  .string()
  .min(MIN_PASSWORD_LENGTH, `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`)
  .max(MAX_PASSWORD_LENGTH, `A password can have at most ${MAX_PASSWORD_LENGTH} characters.`);
