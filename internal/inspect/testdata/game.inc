; The parts of a small game, for programs that differ only in how they keep time.
        org 100h
        mov ax, 13h
        int 10h
        mov ax, 0A000h
        mov es, ax
        jmp main

%macro hook 2                   ; vector, handler; the old one goes to [old]
        push es
        mov ax, 3500h + %1
        int 21h
        mov [old], bx
        mov [old+2], es
        pop es
        mov dx, %2
        mov ax, 2500h + %1
        int 21h
%endmacro

%macro timer 2                  ; control word, count
        mov al, %1
        out 43h, al
        mov al, (%2) & 255
        out 40h + (%1 >> 6), al
        mov al, (%2) >> 8 & 255
        out 40h + (%1 >> 6), al
%endmacro

%macro spin 1                   ; a delay loop
        mov cx, %1
%%l:    loop %%l
%endmacro

old:    dd 0
now:    dw 0
last:   dw 0
x:      dw 0
seed:   dw 1

; One frame: move the box on, and quit on Esc.
frame:  xor al, al
        call box
        inc word [x]
        and word [x], 255
        mov al, 14
        call box
keys:   mov ah, 1
        int 16h
        jz .none
        xor ah, ah
        int 16h
        cmp al, 27
        je quit
.none:  ret
quit:   mov ax, 4C00h
        int 21h

box:    mov di, [x]
        mov dx, 4
.row:   mov cx, 8
        rep stosb
        add di, 312
        dec dx
        jnz .row
        ret

; Plot a pixel at a place and in a colour that [seed] chooses.
star:   mov ax, 25173
        mul word [seed]
        add ax, 13849
        mov [seed], ax
        mov di, ax
        or ah, 1
        mov [es:di], ah
        ret

tick:   xor ah, ah              ; wait for the BIOS count to change
        int 1Ah
        cmp dx, [last]
        je tick
        mov [last], dx
        ret

counted: mov ax, [now]          ; wait for a handler to change [now]
        cmp ax, [last]
        je counted
        mov [last], ax
        ret

retrace: mov dx, 3DAh
.end:   in al, dx
        test al, 8
        jnz .end
.start: in al, dx
        test al, 8
        jz .start
        ret

latch:  xor al, al              ; AX = counter 0
        out 43h, al
        in al, 40h
        mov ah, al
        in al, 40h
        xchg al, ah
        ret

; Handlers that count in [now].
count1C: inc word [cs:now]
        iret
chain:  inc word [cs:now]
        jmp far [cs:old]
music:  push ax                 ; this one plays a note too
        mov al, [cs:now]
        out 42h, al
        out 42h, al
        pop ax
alone:  inc word [cs:now]
        push ax
        mov al, 20h
        out 20h, al
        pop ax
        iret
main:
