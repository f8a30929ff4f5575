package command

var (
	// Host is the system that the program runs on. InPage says that it is a browser.
	Host, InPage = openHost()
	// Files are the host's. A command uses no others, so that it works in a browser too.
	Files = Host.Files()
)
