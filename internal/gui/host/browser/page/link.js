// A link is a command line: ?run=bricks&divisor=19886 is "run bricks --divisor=19886".

const verbs = ["run", "compare", "replay"];

// Other sites add these to the links that they pass on.
const foreign = /^(v|ref|source|authuser|igshid|\w*clid|(utm|mc)_\w+)$/;

// toArgs reads a query. A game's own page has flags and no verbs.
export function toArgs(query, hasVerbs) {
	const [words, flags, tail] = [[], [], []];
	if (query.length > 2000) throw new Error("the link is too long: keep it under 2000 characters");
	for (const [name, value] of new URLSearchParams(query)) {
		if (!name || foreign.test(name)) continue;
		// No link may write over what the browser has stored, which is in /retro.
		if (`${name}=${value}`.includes("/retro")) throw new Error(`${name}: a link cannot name a file in /retro: give only a file's name`);
		if (hasVerbs && verbs.includes(name)) words.push(name, ...(value ? [value] : []));
		else if (hasVerbs && name === "args") tail.push("--", value);
		else flags.push(value ? `--${name}=${value}` : `--${name}`);
	}
	return [...words, ...flags, ...tail];
}

// split parts retro's arguments from a DOS program's, which follow "--".
const split = (args, at = args.indexOf("--")) => (at < 0 ? [args, []] : [args.slice(0, at), args.slice(at)]);

export function withFlag(args, flag) {
	const [ours, tail] = split(args);
	return [...ours, flag, ...tail];
}

// toLink is the reverse of toArgs, for this page.
export function toLink(args) {
	const spell = (text) => encodeURIComponent(text).replace(/%2C|%3A/g, decodeURIComponent);
	const [ours, tail] = split(args);
	const words = ours.filter((arg) => !arg.startsWith("--"));
	const pairs = ours.filter((arg) => arg.startsWith("--")).map((flag) => flag.match(/^--([^=]*)=?(.*)$/s).slice(1));
	if (words.length) pairs.unshift(words);
	if (tail.length) pairs.push(["args", tail.slice(1).join(" ")]);
	const link = new URL(location.href);
	link.search = pairs.map(([name, value]) => (value ? `${name}=${spell(value)}` : name)).join("&");
	return link.href;
}

// fileIn returns the file that a command line names in place of a sample, if it does.
export const fileIn = (args) => (verbs.includes(args[0]) && /^[^-].*\./.test(args[1] ?? "") ? args[1] : "");
