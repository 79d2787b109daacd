// read_schematic.mjs KIND FILE: prints, as JSON, what two other projects' readers find in the file.
import { readFileSync } from "node:fs";
import { Schematic } from "nucleation";
import nbt from "prismarine-nbt";

const [kind, path] = process.argv.slice(2);
const bytes = readFileSync(path);
const { parsed } = await nbt.parse(bytes, "big");
const tags = nbt.simplify(parsed);

const isSponge = kind === "schem";
const schematic = isSponge
  ? Schematic.fromSchematic([...bytes])
  : Schematic.fromLitematic([...bytes]);
const size = isSponge
  ? { x: tags.Width, y: tags.Height, z: tags.Length }
  : tags.Metadata.EnclosingSize;
const blocks = [];
for (let x = 0; x < size.x; x++)
  for (let y = 0; y < size.y; y++)
    for (let z = 0; z < size.z; z++) blocks.push([[x, y, z], schematic.getBlockString(x, y, z)]);

console.log(JSON.stringify({ root: parsed.name, tags, blocks }));
