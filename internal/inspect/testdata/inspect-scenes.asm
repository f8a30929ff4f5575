; Starts slowly (3 s on the XT), throws away early keys, flashes a prompt until a key, then plays.
; With "retro inspect x.com --keys 2s:space" the XT misses the key and stays at the prompt.
; Right: it says that the machines are in different scenes, or is not sure; a 286 is never
; slower than an XT here. Source: this listing.
        org 100h
        mov ax,4
        int 10h
        mov ax,0B800h
        mov es,ax
        mov bx,11
start:  loop start
        dec bx
        jnz start
flush:  mov ah,1
        int 16h
        jz prompt
        mov ah,0
        int 16h
        jmp flush
prompt: inc word [es:0]
        mov cx,200
idle:   loop idle
        mov ah,1
        int 16h
        jz prompt
play:   inc word [es:0]
        mov cx,20000
slow:   loop slow
        jmp play
