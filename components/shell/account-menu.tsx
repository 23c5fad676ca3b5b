import { Check, LogOut, Monitor, Moon, ShieldCheck, Sun, UserRound } from "lucide-react";
import { useTheme } from "next-themes";
import type { ReactNode } from "react";
import { Avatar } from "@/components/accounts/avatar";
import { useSignOut } from "@/components/accounts/use-sign-out";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { useMe } from "./use-me";

const themes = [
  { value: "system", label: "System theme", Icon: Monitor },
  { value: "light", label: "Light", Icon: Sun },
  { value: "dark", label: "Dark", Icon: Moon },
];

/** `brief` leaves the name out, to make room for a lead's tabs. */
export function AccountMenu({ brief }: { brief?: boolean }): ReactNode {
  const { name, email, admin } = useMe();
  const { theme, setTheme } = useTheme();
  const { start, warning } = useSignOut("/signin");
  return (
    <>
      <Menu
        trigger={
          <Button variant="ghost" aria-label={`Account: ${name}`} className="-mr-1.5 px-1.5!">
            {!brief && <span className="max-w-40 truncate pl-1 text-[13px] max-sm:hidden">{name}</span>}
            <Avatar name={name} />
          </Button>
        }
      >
        <MenuLabel>{email}</MenuLabel>
        <MenuItem href="/account">
          <UserRound /> Account and tokens
        </MenuItem>
        {admin && (
          <MenuItem href="/admin">
            <ShieldCheck /> Admin
          </MenuItem>
        )}
        <MenuSeparator />
        {themes.map(({ value, label, Icon }) => (
          <MenuItem
            key={value}
            role="menuitemradio"
            aria-checked={theme === value}
            onSelect={() => setTheme(value)}
          >
            <Icon /> {label}
            {theme === value && <Check className="ml-auto" />}
          </MenuItem>
        ))}
        <MenuSeparator />
        <MenuItem onSelect={start}>
          <LogOut /> Sign out
        </MenuItem>
      </Menu>
      {warning}
    </>
  );
}
