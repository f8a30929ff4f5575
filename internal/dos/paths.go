package dos

import (
	"strings"

	"github.com/retro/retro/internal/dos/drive"
)

// pathCall adapts a function on the path at DS:DX.
func pathCall(function func(*kernel, string) error) func(*kernel) {
	return checked(func(k *kernel) error {
		k.payForSeek()
		return function(k, k.text(k.dsdx()))
	})
}

func (k *kernel) selectDrive() {
	if byte(k.r.DX) < drives {
		k.drive = byte(k.r.DX)
	}
	k.setAL(drives)
}

const sector, sectorsInCluster = 512, 8

func (k *kernel) freeSpace() {
	if byte(k.r.DX) > drives {
		k.r.AX = 0xFFFF
		return
	}
	k.r.AX, k.r.CX = sectorsInCluster, sector
	k.r.BX, k.r.DX = uint16(k.disk.Free()/sector/sectorsInCluster), drive.Capacity/sector/sectorsInCluster
}

// describeDrive is functions 1Bh and 1Ch.
func (k *kernel) describeDrive(number byte) {
	const fixedDisk, mediaByte = 0xF8, 0x3D0
	if k.setAL(0xFF); number <= drives {
		k.setByte(at(dataSegment, mediaByte), fixedDisk)
		k.setAL(sectorsInCluster)
		k.r.CX, k.r.DX, k.r.DS, k.r.BX = sector, drive.Capacity/sector/sectorsInCluster, dataSegment, mediaByte
	}
}

// trueName is function 60h. It spells the path at DS:SI in full at ES:DI, whether or not the file exists.
func (k *kernel) trueName() error {
	const longest = 127
	k.payForSeek()
	path, letter := k.text(at(k.r.DS, k.r.SI)), 'A'+k.drive
	full, err := k.disk.FullPath(path)
	switch {
	case err != nil:
		return err
	case len(full)+len("C:") > longest:
		return drive.ErrNoPath
	case len(path) > 1 && path[1] == ':':
		letter = capital(path[0])
	}
	if k.device(path) != "" && !strings.ContainsAny(path, `\/`) {
		full = "/" + full[strings.LastIndexByte(full, '\\')+1:]
	}
	k.setText(at(k.r.ES, k.r.DI), string(letter)+":"+full)
	return nil
}

func (k *kernel) currentDirectory() error {
	if byte(k.r.DX) > drives {
		return errDrive
	}
	k.setText(at(k.r.DS, k.r.SI), k.disk.Directory())
	return nil
}

func (k *kernel) attributes(path string) error {
	switch byte(k.r.AX) {
	case 0:
		entry, err := k.disk.Stat(path)
		if err == nil {
			k.r.CX = uint16(entry.Attributes)
		}
		return err
	case 1:
		if drive.Attributes(k.r.CX)&(drive.Directory|drive.Label) != 0 {
			return drive.ErrDenied
		}
		return k.disk.SetAttributes(path, drive.Attributes(k.r.CX))
	}
	return k.unknown()
}

func (k *kernel) rename(from, to string) error {
	if entry, _ := k.disk.Stat(from); entry.Attributes&drive.Directory != 0 {
		k.board.PassOver("renaming a directory")
	}
	size, err := k.disk.Rename(from, to)
	k.payForBytes(size)
	return err
}
