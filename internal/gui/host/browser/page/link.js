// A link is a command line: ?run=bricks&divisor=19886 is "run bricks --divisor=19886".

const verbs = ["run", "compare", "replay", "trace", "inspect"];

// Other sites add these to the links that they pass on.
const foreign = /^(v|ref|source|authuser|igshid|\w*clid|(utm|mc)_\w+)$/;

// toArgs reads a query. A game's own page has flags and no verbs.
export function toArgs(query, hasVerbs) {
	const [words, flags, tail] = [[], [], []];
	if (hasVerbs && query.length > 2000) throw new Error("the link is too long: keep it under 2000 characters");
	for (const [name, value] of new URLSearchParams(query)) {
		if (!name || foreign.test(name)) continue;
		// What the browser has stored has absolute paths, and no link may write over it.
		const absolute = `${name}=${value}`.includes("=/");
		if (hasVerbs && name === "args") tail.push(value);
		else if (hasVerbs && absolute) throw new Error(`${name}: a link cannot give a path that starts with /: give only a file's name`);
		else if (hasVerbs && verbs.includes(name)) words.push(name, ...(value ? [value] : []));
		else if (!absolute) flags.push(value ? `--${name}=${value}` : `--${name}`);
	}
	return [...words, ...flags, ...(tail.length ? ["--", ...tail] : [])];
}

const isFlag = (arg) => arg.startsWith("--");
const nameAndValue = (flag) => flag.match(/^--([^=]*)=?(.*)$/s).slice(1);

// split parts retro's arguments from a DOS program's, which follow "--".
const split = (args, at = args.indexOf("--")) => (at < 0 ? [args, []] : [args.slice(0, at), args.slice(at)]);

// withFlags sets flags, by name. An empty value takes one away.
export function withFlags(args, values) {
	const [ours, tail] = split(args);
	const kept = ours.filter((arg) => !isFlag(arg) || !Object.hasOwn(values, nameAndValue(arg)[0]));
	const added = Object.entries(values).filter(([, value]) => value);
	return [...kept, ...added.map(([name, value]) => `--${name}=${value}`), ...tail];
}

// placeOf says which screen a command line leads to, whatever its settings. The menu's is empty.
export const placeOf = (args) => split(args)[0].filter((arg) => !isFlag(arg) || /^--(lesson|program)=/.test(arg)).join("\n");

// toLink is the reverse of toArgs, for this page.
export function toLink(args) {
	const spell = (text) => encodeURIComponent(text).replace(/%2C|%3A/g, decodeURIComponent);
	const [ours, tail] = split(args);
	const words = ours.filter((arg) => !isFlag(arg));
	const pairs = ours.filter(isFlag).map((flag) => nameAndValue(flag.replace(/^(--[^=]*)=true$/, "$1")));
	if (words.length) pairs.unshift(words);
	if (tail.length) pairs.push(["args", tail.slice(1).join(" ")]);
	const link = new URL(location.href);
	link.search = pairs.map(([name, value]) => (value ? `${name}=${spell(value)}` : name)).join("&");
	return link.href;
}

// fileIn returns the file that a command line names in place of a sample, if it does.
export function fileIn(args) {
	const name = verbs.includes(args[0]) ? args[1] : args.find((arg) => arg.startsWith("--replay="))?.slice("--replay=".length);
	return /^(?!-).*[./]/.test(name ?? "") ? name : "";
}

// withFile puts another file in the place of that one.
export const withFile = (args, name) => (verbs.includes(args[0]) ? args.with(1, name) : withFlags(args, { replay: name }));
