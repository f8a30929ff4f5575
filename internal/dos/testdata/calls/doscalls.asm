; machine: 386
; INT 21h 5Ah (temporary file), 60h (full name), 6Ch (extended open) and 67h
; (more handles). Run it from C:\. It removes the files that it makes.
        cpu 8086
        org 100h

%include "../say.inc"

; Extended open of the file, for reading and writing, with the action in DX.
%macro open 1
        mov ax, 6C00h
        mov bx, 2
        xor cx, cx
        mov dx, %1
        mov si, file
        int 21h
%endmacro

        mov sp, 4000h
        mov ah, 4Ah             ; give memory back, as 67h needs some
        mov bx, 400h
        int 21h
        mov ah, 5Ah
        xor cx, cx
        mov dx, temp
        int 21h
        mov bx, ax
        say result, "5Ah"
        cmp byte [temp+3], 0
        say yesno, "its name is still empty"
        mov ah, 3Eh
        int 21h
        mov ah, 41h
        mov dx, temp
        int 21h
        say result, "delete by that name"

        mov si, name1
        call full
        say putz, "60h of probe.txt"
        mov si, name2
        call full
        say putz, "60h of a\..\b\.\c.d"

        open 01h
        say action, "6Ch open, absent"
        open 10h
        say action, "6Ch create, absent"
        open 10h
        say action, "6Ch create, present"
        open 11h
        say action, "6Ch open or create"
        open 12h
        say action, "6Ch replace or create"
        mov ah, 41h
        mov dx, file
        int 21h

        call dups
        say putdec, "highest handle"
        mov ah, 67h
        mov bx, 30
        int 21h
        say result, "67h for 30"
        call dups
        cmp ax, 29
        sbb ax, ax
        say yesno, "handles now reach 29"
        mov ax, 4C00h
        int 21h

; Turn the name at SI into a full one, and point SI at that.
full:   mov ah, 60h
        mov di, 2000h
        int 21h
        mov si, 2000h
        ret

; Duplicate handle 0 until DOS refuses. AX = the highest handle so far.
dups:   mov ah, 45h
        xor bx, bx
        int 21h
        jc .full
        mov [high], ax
        jmp dups
.full:  mov ax, [high]
        ret
high:   dw 0
file:   db "EXT.TMP", 0
name1:  db "probe.txt", 0
name2:  db "a\..\b\.\c.d", 0
temp:   db "C:\"
        times 14 db 0

; Print "ok" if the carry is clear, or else the error code in AX.
result: jc .bad
        call inline
        db "ok$"
        ret
.bad:   call inline
        db "error $"
        jmp hex16

; After INT 21h/6Ch: print what it did (CX) and close the file, or the error.
action: jnc .good
        jmp result
.good:  mov bx, ax
        mov ah, 3Eh
        int 21h
        call inline
        db "action $"
        mov ax, cx
        jmp putdec

; Print the zero-terminated text at SI, or the error if the carry is set.
putz:   jnc .next
        jmp result
.next:  lodsb
        test al, al
        jz .done
        call putc
        jmp .next
.done:  ret

%include "../print.inc"
