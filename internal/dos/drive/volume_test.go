package drive

import (
	"testing"
	"testing/fstest"
)

func driveOf(names ...string) *Drive {
	tree := fstest.MapFS{}
	for _, name := range names {
		tree[name] = new(fstest.MapFile)
	}
	return New(Folders{Shipped: tree})
}

func checkPaths(t *testing.T, d *Drive, want map[string]string) {
	t.Helper()
	for path, want := range want {
		if got, _ := d.Clone().HostPath(path); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
}

func TestPathsFromAProgramsOwnFolder(t *testing.T) {
	d := driveOf("both", "data/a", "My Caves/both", "My Caves/level", "My Caves/art/b")
	d.StartIn("My Caves")
	checkPaths(t, d, map[string]string{
		`level`: "My Caves/level", `..\data\a`: "data/a", `C:\MYCAVE~1\LEVEL`: "My Caves/level", `..\..\both`: "",
		`\both`: "both", `\level`: "My Caves/level", `A:\art\b`: "My Caves/art/b", `..\level`: "", `data\a`: "",
	})

	for _, tt := range []struct {
		pattern string
		wanted  Attributes
		want    string
	}{{`\*.*`, 0, "BOTH"}, {`\l*`, 0, "LEVEL"}, {`\d*`, Directory, "DATA"}, {`\art\*`, 0, "B"}, {`..\l*`, 0, ""}} {
		twin := d.Clone()
		search, _ := twin.NewSearch(tt.pattern)
		if got, ok := twin.Next(search, Name{}, tt.wanted); ok != (tt.want != "") || ok && got.Name.String() != tt.want {
			t.Errorf("%s finds %q, want %q", tt.pattern, got.Name, tt.want)
		}
	}

	// What a program makes at the root goes there, until it has shown that it takes its own folder for the root.
	for _, tt := range [][2]string{{`\first`, `C:\FIRST`}, {`\level`, `C:\MY CAVES\LEVEL`}, {`\second`, `C:\MY CAVES\SECOND`}} {
		if _, err := d.Create(tt[0], Stamp{}); err != nil {
			t.Fatal(err)
		}
		if got, _ := d.FullPath(tt[0]); got != tt[1] {
			t.Errorf("%s was made as %s, want %s", tt[0], got, tt[1])
		}
	}
	if err := d.ChangeDirectory(`\`); err != nil {
		t.Fatal(err)
	}
	checkPaths(t, d, map[string]string{`level`: "My Caves/level"})
}

func TestWindowsNames(t *testing.T) {
	checkPaths(t, driveOf("Old Mill Theme.mus", "old mill waltz.music", "backgrounds.pic", "BACKGR~1.PIC", "a+b.c.txt", "Saved Games/x", "short.txt"), map[string]string{
		"OLDMIL~1.MUS": "Old Mill Theme.mus", "oldmil~2.mus": "old mill waltz.music", "OLDMIL~3.MUS": "",
		"BACKGR~1.PIC": "BACKGR~1.PIC", "BACKGR~2.PIC": "backgrounds.pic",
		"A_BC~1.TXT": "a+b.c.txt", `SAVEDG~1\X`: "Saved Games/x", "SHORT~1.TXT": "",
	})
}
