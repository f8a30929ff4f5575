; Large-model compiled C: far calls, BP frames, LES, long arithmetic, a switch table.
%ifndef N
%define N 2000
%endif
        cpu 8086
        org 100h
        mov [fix1+3],cs
        mov [fix2+3],cs
        mov [fix3+3],cs
        mov [fix4+3],cs
        mov ax,cs
        add ax,1000h
        mov [table+2],ax
        mov es,ax
        xor di,di
        xor ax,ax
        mov cx,4000
        cld
        rep stosw
outer:  xor si,si
inner:  push si
        push word [table+2]
        push word [table]
fix1:   call 0:update
        add sp,6
        add [sum],ax
        rol word [sum],1
        inc si
        cmp si,500
        jl inner
        dec word [left]
        jnz outer
        mov ax,[sum]
        jmp finish
update: push bp
        mov bp,sp
        mov ax,4
fix2:   call 0:chkstk
        sub sp,4
        push si
        push di
        mov ax,10
        imul word [bp+10]
        les bx,[bp+6]
        add bx,ax
        mov [bp-4],bx
        mov [bp-2],es
fix3:   call 0:rand
        mov di,ax
        and ax,3
        shl ax,1
        xchg ax,bx
        jmp [cs:bx+cases]
c0:     les bx,[bp-4]
        add [es:bx],di
        adc word [es:bx+2],0
        jmp done
c1:     mov ax,di
        cwd
        mov cx,320
        idiv cx
        les bx,[bp-4]
        mov [es:bx+4],dx
        jmp done
c2:     mov ax,di
        mov cl,4
        sar ax,cl
        les bx,[bp-4]
        xor [es:bx+6],ax
        jmp done
c3:     les bx,[bp-4]
        mov al,[es:bx+8]
        cbw
        inc ax
        mov [es:bx+8],al
done:   les bx,[bp-4]
        mov ax,[es:bx]
        add ax,[es:bx+4]
        xor ax,[es:bx+6]
        add ax,[es:bx+8]
        pop di
        pop si
        mov sp,bp
        pop bp
        retf
chkstk: mov bx,sp
        sub bx,ax
        cmp bx,2000h
        retf
rand:   mov ax,43FDh
        mov dx,3
        push dx
        push ax
        push word [seed+2]
        push word [seed]
fix4:   call 0:lmul
        add ax,9EC3h
        adc dx,26h
        mov [seed],ax
        mov [seed+2],dx
        mov ax,dx
        and ah,7Fh
        retf
lmul:   push bp
        mov bp,sp
        mov ax,[bp+8]
        mul word [bp+10]
        mov bx,ax
        mov ax,[bp+6]
        mul word [bp+12]
        add bx,ax
        mov ax,[bp+6]
        mul word [bp+10]
        add dx,bx
        pop bp
        retf 8
%include "sum.inc"
cases   dw c0,c1,c2,c3
table   dw 0,0
seed    dd 1
sum     dw 0
left    dw N
