// A link is a command line: ?run=bricks&divisor=19886 is "run bricks --divisor=19886".

const verbs = ["run", "compare", "replay"];

// Other sites add these to the links that they pass on.
const foreign = /^(v|ref|source|authuser|igshid|\w*clid|(utm|mc)_\w+)$/;

// toArgs reads a query. A game's own page has flags and no verbs.
export function toArgs(query, hasVerbs) {
	const words = [];
	const flags = [];
	if (query.length > 2000) throw new Error("the link is too long: keep it under 2000 characters");
	for (const [name, value] of new URLSearchParams(query)) {
		// What the browser has stored is under /, and no link may write over that.
		if (/(^|=)\//.test(value) || name.includes("=")) throw new Error(`${name}: a link cannot name a folder: give only a file's name`);
		if (hasVerbs && verbs.includes(name)) words.push(name, ...(value ? [value] : []));
		else if (name && !foreign.test(name)) flags.push(value ? `--${name}=${value}` : `--${name}`);
	}
	return [...words, ...flags];
}

// toLink is the reverse, for this page.
export function toLink(args) {
	const spell = (text) => encodeURIComponent(text).replace(/%2C|%3A/g, decodeURIComponent);
	const words = args.filter((arg) => !arg.startsWith("--"));
	const pairs = args.filter((arg) => arg.startsWith("--")).map((flag) => flag.match(/^--([^=]*)=?(.*)$/s).slice(1));
	if (words.length) pairs.unshift(words);
	const link = new URL(location.pathname, location.href);
	link.search = pairs.map(([name, value]) => (value ? `${name}=${spell(value)}` : name)).join("&");
	return link.href;
}

// fileIn returns the file that a command line names in place of a sample, if it does.
export const fileIn = (args) => (verbs.includes(args[0]) && /^[^-].*\./.test(args[1] ?? "") ? args[1] : "");
