; Labels in each of the ways that NASM takes them.
        org 100h
SPEED   equ 5
%macro twice 0
%%own:  nop
inmacro: equ 1
        nop
%endmacro
struc sprite
.x:     resw 1
endstruc

start:  mov ax,message          ; 100h
        call draw               ; 103h
.loop:
        jmp .loop               ; 106h
draw
        twice                   ; 108h
%if 0
unused: ret
%endif
plain   mov ax,bx               ; 10Ah
        call plain
        times 10 db 0           ; 10Fh
table   dw 1,2,3,4,5,6,7,8,9,10 ; 119h
section .data
message: db "hi"                ; 130h
section .bss
buffer: resb 100                ; 134h
section .text
later:  ret                     ; 12Dh
