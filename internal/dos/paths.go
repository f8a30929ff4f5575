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

// driveIndex turns a drive's number as most calls take it, with 0 for the current one and 1 for A, into one from 0 for A.
func (k *kernel) driveIndex(number byte) byte {
	if number == 0 {
		return k.disk.Selected()
	}
	return number - 1
}

func (k *kernel) hasDrive(number byte) bool { return k.disk.Has(k.driveIndex(number)) }

func (k *kernel) selectDrive() {
	if k.disk.Has(byte(k.r.DX)) {
		_ = k.disk.Select('A' + byte(k.r.DX))
	}
	k.setAL(k.disk.Count())
}

const sector, sectorsInCluster = 512, 8

func (k *kernel) freeSpace() {
	if !k.hasDrive(byte(k.r.DX)) {
		k.r.AX = 0xFFFF
		return
	}
	k.r.AX, k.r.CX = sectorsInCluster, sector
	k.r.BX, k.r.DX = uint16(k.disk.Free()/sector/sectorsInCluster), drive.Capacity/sector/sectorsInCluster
}

// describeDrive is functions 1Bh and 1Ch.
func (k *kernel) describeDrive(number byte) {
	const fixedDisk, mediaByte = 0xF8, 0x3D0
	k.setAL(0xFF)
	if k.hasDrive(number) {
		k.setByte(at(dataSegment, mediaByte), fixedDisk)
		k.setAL(sectorsInCluster)
		k.r.CX, k.r.DX, k.r.DS, k.r.BX = sector, drive.Capacity/sector/sectorsInCluster, dataSegment, mediaByte
	}
}

// trueName is function 60h. It spells the path at DS:SI in full at ES:DI, whether or not the file exists.
func (k *kernel) trueName() error {
	const longest = 127
	k.payForSeek()
	path := k.text(at(k.r.DS, k.r.SI))
	full, err := k.disk.FullPath(path)
	switch {
	case err != nil:
		return err
	case len(full) > longest:
		return drive.ErrNoPath
	}
	if k.device(path) != "" && !strings.ContainsAny(path, `\/`) {
		full = full[:len("C:")] + "/" + full[strings.LastIndexByte(full, '\\')+1:]
	}
	k.setText(at(k.r.ES, k.r.DI), full)
	return nil
}

func (k *kernel) currentDirectory() error {
	if !k.hasDrive(byte(k.r.DX)) {
		return errDrive
	}
	k.setText(at(k.r.DS, k.r.SI), k.disk.Directory(k.driveIndex(byte(k.r.DX))))
	k.r.AX = 0x0100
	return nil
}

func (k *kernel) changeDirectory(path string) error {
	k.setAL(0)
	return k.disk.ChangeDirectory(path)
}

func (k *kernel) attributes(path string) error {
	switch byte(k.r.AX) {
	case 0:
		entry, err := k.disk.Stat(path)
		if err == nil {
			k.r.AX, k.r.CX = uint16(entry.Attributes), uint16(entry.Attributes)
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
