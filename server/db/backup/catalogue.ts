import type { ColumnType } from "@/server/db/bulk";
import { migrationScript, SELECT_MIGRATIONS } from "@/server/db/migrations";
import type { Session } from "./session";

export interface Table {
  name: string;
  columns: { name: string; type: ColumnType }[];
}

const COLUMNS = {
  sqlite: `SELECT t.name, c.name, lower(c.type) FROM sqlite_schema t, pragma_table_info(t.name) c
    WHERE t.type = 'table' ORDER BY 1, 2`,
  postgresql: `SELECT table_name::text, column_name::text, data_type::text FROM information_schema.columns
    WHERE table_schema = current_schema() ORDER BY table_name, column_name`,
};

const REFERENCES = {
  sqlite: `SELECT t.name, k."table" FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`,
  postgresql: `SELECT child.relname::text, parent.relname::text FROM pg_constraint k
    JOIN pg_class child ON child.oid = k.conrelid JOIN pg_class parent ON parent.oid = k.confrelid
    JOIN pg_namespace n ON n.oid = k.connamespace WHERE n.nspname = current_schema()`,
};

const TYPES: Record<string, ColumnType> = {
  text: "text",
  integer: "int",
  bigint: "bigint",
  real: "float",
  "double precision": "float",
  boolean: "boolean",
  datetime: "time",
  "timestamp without time zone": "time",
};

function toColumn([table, name = "", declared = ""]: string[]): Table["columns"][number] {
  const type = TYPES[declared];
  if (!type) throw new Error(`A backup cannot hold ${table}.${name}, whose type is ${declared}.`);
  return { name, type };
}

/** Empty for a store that no Lanekeeper has used. */
export async function readMigrations(session: Session): Promise<string[]> {
  const columns = await session.read(COLUMNS[session.dialect]);
  return columns.some(([table]) => table === "Migration")
    ? (await session.read(SELECT_MIGRATIONS)).flat()
    : [];
}

/** The tables that these migrations made, each after those that it refers to. Others may share the database. */
export async function readTables(session: Session, migrations: string[]): Promise<Table[]> {
  const script = migrationScript("postgresql", migrations);
  const columns = await session.read(COLUMNS[session.dialect]);
  const references = await session.read(REFERENCES[session.dialect]);
  const withParents = (name = ""): string[] => [
    ...references.flatMap(([child, parent]) =>
      child === name && parent !== name ? withParents(parent) : [],
    ),
    name,
  ];
  const own = columns.filter(([table]) => script.includes(`CREATE TABLE "${table}"`));
  return [...new Set(own.flatMap(([table]) => withParents(table)))].map((name) => ({
    name,
    columns: own.filter(([table]) => table === name).map(toColumn),
  }));
}
