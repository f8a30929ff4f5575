; Forty frames on the BIOS tick, each of 4000 laps of LOOP. Every twelfth has HEAVY more.
; It waits in the way that is defined: HALT, MEMORY, BIOS, or MEMORY with a look for KEYS.
%ifndef EVERY
%define EVERY 12
%endif
        org 100h
start:  mov ax,3508h
        int 21h
        mov [old],bx
        mov [old+2],es
        mov dx,tick
        mov ax,2508h
        int 21h
        mov ax,0B800h
        mov es,ax
frame:  call now
        mov [began],dx
        call draw
        call move
        call explode
        call await
        inc word [count]
        cmp word [count],40
        jb frame
        lds dx,[old]
        mov ax,2508h
        int 21h
        int 20h

draw:   mov ax,[count]
        mov [es:0],ax
        mov cx,2000
.lap:   loop .lap
        call move
        ret

move:   cli
        mov cx,1000
.lap:   loop .lap
        sti
        ret

explode:
        dec byte [fuse]
        jnz .none
        mov byte [fuse],EVERY
        mov cx,HEAVY
.lap:   loop .lap
.none:  ret

await:  call now
        cmp dx,[began]
        jne .over
%ifdef HALT
        hlt
%elifdef KEYS
        mov ah,1
        int 16h
%endif
        jmp await
.over:  ret

now:
%ifdef BIOS
        xor ah,ah
        int 1Ah
%else
        mov dx,[ticks]
%endif
        ret

tick:   inc word [cs:ticks]
        jmp far [cs:old]

old:    dd 0
ticks:  dw 0
began:  dw 0
count:  dw 0
fuse:   db EVERY
