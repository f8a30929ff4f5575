package dos_test

import (
	"fmt"
	"io/fs"
	"log"
	"testing/fstest"
	"time"

	"github.com/retro/retro/runtime"
	"github.com/retro/retro/runtime/dos"
)

// disk stands in for an os.DirFS or an embed.FS. GREET.COM is:
//
//	mov ah,9 / mov dx,text / int 21h     print
//	mov ah,1 / int 21h / mov [text],al   read a key, and keep it
//	mov ah,3Ch / xor cx,cx / mov dx,file / int 21h
//	mov ax,4C03h / int 21h               exit with 3
var disk = fstest.MapFS{"GREET.COM": {Data: []byte(
	"\xB4\x09\xBA\x1C\x01\xCD\x21" + "\xB4\x01\xCD\x21\xA2\x1C\x01" + "\xB4\x3C\x31\xC9\xBA\x23\x01\xCD\x21" + "\xB8\x03\x4C\xCD\x21" +
		"Ready?$" + "SEEN.TXT\x00",
)}}

// greet runs GREET.COM to its end, and answers it.
func greet() *dos.Machine {
	m := runtime.Must(dos.NewMachine(runtime.Config{}, runtime.Must(dos.Load(disk, "GREET.COM"))))
	defer m.Close()
	m.Press(runtime.KeyY)
	if err := m.Run(time.Minute); err != nil {
		log.Fatal(err)
	}
	return m
}

func Example() {
	program, err := dos.Load(disk, "GREET.COM")
	if err != nil {
		log.Fatal(err)
	}
	m, err := dos.NewMachine(runtime.Config{Machine: runtime.MachineXT}, program)
	if err != nil {
		log.Fatal(err)
	}
	defer m.Close()
	if err := m.Run(time.Second); err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Output(), "done:", m.Done())
	// Output: Ready? done: false
}

func ExampleLoad() {
	_, err := dos.Load(disk, "GRETE.COM", "/v")
	fmt.Println(err)
	// Output: GRETE.COM: file does not exist
}

func ExampleNewMachine() {
	_, err := dos.NewMachine(runtime.Config{Machine: "268"}, runtime.Must(dos.Load(disk, "GREET.COM")))
	fmt.Println(err)
	// Output: unknown machine "268": did you mean "286"?
}

func ExampleMachine_Output() {
	fmt.Println(greet().Output())
	// Output: Ready?y
}

func ExampleMachine_ExitCode() {
	fmt.Println(greet().ExitCode())
	// Output: 3 true
}

func ExampleMachine_Text() {
	fmt.Println(greet().Text())
	// Output: Ready?y
}

func ExampleMachine_Memory() {
	m := greet()
	fmt.Printf("%s\n", m.Memory(m.Segment(), 0x11C, 5))
	// Output: yeady
}

func ExampleMachine_Files() {
	fmt.Println(fs.Glob(greet().Files(), "*"))
	// Output: [SEEN.TXT] <nil>
}
