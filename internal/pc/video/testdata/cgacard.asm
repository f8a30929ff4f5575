; machine: xt
; video: cga
; A real CGA: a frame is 262 lines of 76 timer clocks, and the BIOS knows no
; EGA or VGA calls.
        cpu 8086
        org 100h

%include "macros.inc"

        mov ax, 3
        int 10h
        in al, 61h              ; counter 2 as a stopwatch: mode 2, gate on
        and al, 0FCh
        or al, 1
        out 61h, al
        mov al, 0B4h
        out 43h, al
        xor al, al
        out 42h, al
        out 42h, al
        cli
        call edge
        call edge
        call read
        mov si, ax
        call edge
        call edge
        call read
        sti
        sub si, ax
        shr si, 1
        mov ax, si
        mov bx, 19912-30
        mov cx, 19912+30
        say range, "timer clocks in a frame, 19882..19942"

        mov ax, 1A00h
        int 10h
        cmp al, 1Ah
        say yesno, "INT 10h/1Ah finds a VGA"
        mov ah, 12h
        mov bx, 0FF10h
        int 10h
        mov ax, bx
        say hex16, "INT 10h/12h leaves BX"
        mov ax, 4C00h
        int 21h

; Wait for the vertical retrace to begin.
edge:   mov dx, 3DAh
.on:    in al, dx
        test al, 8
        jnz .on
.off:   in al, dx
        test al, 8
        jz .off
        ret

; AX = counter 2.
read:   mov al, 80h
        out 43h, al
        in al, 42h
        mov ah, al
        in al, 42h
        xchg al, ah
        ret

; Print "ok" if AX is from BX to CX, or else AX itself.
range:  cmp ax, bx
        jb .bad
        cmp ax, cx
        ja .bad
        call inline
        db "ok$"
        ret
.bad:   jmp putdec

; Print "yes" if the zero flag is set, or else "no".
yesno:  jnz .no
        call inline
        db "yes$"
        ret
.no:    call inline
        db "no$"
        ret

; Print AX in decimal.
putdec: push ax
        push bx
        push dx
        xor dx, dx
        mov bx, 10
        div bx
        test ax, ax
        jz .digit
        call putdec
.digit: mov al, dl
        add al, '0'
        call putc
        pop dx
        pop bx
        pop ax
        ret

; Print the character in AL.
putc:   push ax
        push dx
        mov dl, al
        mov ah, 02h
        int 21h
        pop dx
        pop ax
        ret

%include "../../../dos/testdata/probes/inline.inc"
