//go:build !windows

package command

func showIfUnseen(string, error) {}
