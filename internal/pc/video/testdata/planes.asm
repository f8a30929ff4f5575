; machine: 386
; The VGA's four planes in mode 12h, judged by reading memory back. A line of
; four bytes is one address in planes 0, 1, 2 and 3.
        cpu 386
        org 100h

%include "macros.inc"

; Start a test: 0F 33 55 C6 in the planes and the latches, registers plain.
%macro fresh 0
        mov ebx, 0F3355C6h
        call fill
        mov al, [es:di]
%endmacro

        mov ax, 12h
        int 10h
        push 0A000h
        pop es
        mov di, 1000
        say planes, "after the mode set"
        fresh
        say planes, "one plane at a time"
        fresh
        reg SEQ, 2, 0101b
        mov byte [es:di], 0A7h
        say planes, "map mask 0101"
        fresh
        reg GC, 0, 1001b
        reg GC, 1, 0Fh
        mov byte [es:di], 12h
        say planes, "set/reset 1001"
        fresh
        reg GC, 0, 0110b
        reg GC, 1, 0011b
        mov byte [es:di], 12h
        say planes, "set/reset on two planes"
        fresh
        reg GC, 8, 0F0h
        mov byte [es:di], 0AAh
        say planes, "bit mask F0"
        fresh
        reg GC, 3, 3
        mov byte [es:di], 0C1h
        say planes, "rotate by 3"
        fresh
        reg GC, 3, 08h
        mov byte [es:di], 3Ch
        say planes, "and"
        fresh
        reg GC, 3, 10h
        mov byte [es:di], 3Ch
        say planes, "or"
        fresh
        reg GC, 3, 18h
        mov byte [es:di], 3Ch
        say planes, "xor"
        fresh
        reg GC, 8, 0Fh
        inc di
        mov byte [es:di], 0
        say planes, "masked bits come from the latches"
        fresh
        reg GC, 5, 1
        inc di
        mov byte [es:di], 99h
        say planes, "write mode 1"
        fresh
        reg GC, 5, 2
        mov byte [es:di], 0F6h
        say planes, "write mode 2"
        fresh
        reg GC, 5, 2
        reg GC, 8, 81h
        mov byte [es:di], 0Ah
        say planes, "write mode 2, bit mask 81"
        fresh
        reg GC, 5, 3
        reg GC, 0, 1100b
        reg GC, 8, 7Eh
        mov byte [es:di], 0F0h
        say planes, "write mode 3"
        fresh
        reg GC, 5, 8
        reg GC, 2, 1101b
        reg GC, 7, 0Fh
        mov al, [es:di]
        say hex8, "read mode 1, colour 13"
        reg GC, 7, 0011b
        mov al, [es:di]
        say hex8, "caring for planes 0 and 1"
        reg GC, 7, 0
        mov al, [es:di]
        say hex8, "caring for none"
        fresh
        reg SEQ, 2, 0010b
        mov dword [es:di], 0D4C3B2A1h
        add di, 2
        say planes, "third byte of a dword"
        reg GC, 8, 5Ah
        inc dx
        in al, dx
        say hex8, "bit mask reads back"
        jmp finish

%include "report.inc"
