import type { CommandRule } from './pattern.ts';

/** A disk or a part of one, as a regular expression. */
export const DISK = '/dev/(?!(null|zero|full|u?random|std(in|out|err)|tty.*|console)$|(fd|pts|shm|tcp|udp)/).+';

export const SYSTEM_RULES: readonly CommandRule[] = [
  {
    id: 'disk.wipe',
    reason: 'Erases a disk or its partitions',
    patterns: [
      `mkfs(\\..+)?|mke2fs|mkswap|mkdosfs|mkntfs|newfs.*|blkdiscard|shred|wipe|nwipe|scrub ** ${DISK}`,
      'mkfs(\\..+)?|mke2fs ** .*\\$.*',
      `dd|dcfldd ** of=${DISK}`,
      'dd|dcfldd ** of=\\$.*(disk|dev|drive).*',
      'wipefs -a|--all|-o|--offset !-n',
      'sgdisk -Z|--zap-all|-z|--zap|-o|--clear|-d|--delete',
      `fdisk|gdisk|cfdisk|sfdisk ${DISK} !-l !--list !-d !--dump !-J !--json !-s !-V`,
      `parted ${DISK} ** mklabel|mktable|mkpart|rm|resizepart`,
      'diskutil erase.*|zeroDisk|randomDisk|secureErase|reformat|partitionDisk',
      'diskutil apfs delete.*|erase.*',
      'cryptsetup luksFormat|luksErase|erase',
      'badblocks -w',
      'nvme format|sanitize',
      'hdparm --security-erase|--security-erase-enhanced',
      'mdadm --zero-superblock|--create',
      'lvremove|vgremove|pvremove|lvreduce',
      'zfs|zpool destroy|rollback|labelclear !-n',
      'btrfs sub(volume)? del(ete)?',
    ],
  },
  {
    id: 'vcs.discard',
    reason: 'Discards uncommitted work or history in a repository that is not git',
    patterns: [
      'hg|sl up(date)?|checkout|co|goto -C|--clean',
      'hg|sl purge|clean !-p !--print',
      'hg|sl strip|revert --no-backup|-C',
      'svn revert -R|--recursive|--depth',
      'svn cleanup --remove-unversioned',
    ],
  },
  {
    id: 'system.halt',
    reason: 'Stops the machine, or every process on it',
    patterns: [
      'shutdown !-c !-k !--show',
      'reboot|poweroff|halt|killall5',
      'systemctl reboot|poweroff|halt|kexec',
      'init|telinit 0|6',
      'kill -9|-KILL|-SIGKILL|-TERM|-15|-- -1',
      'kill 1 -9|-KILL|-SIGKILL',
    ],
  },
  {
    id: 'system.settings',
    reason: 'Deletes system settings that are kept nowhere else',
    patterns: [
      'crontab -r',
      'userdel|deluser',
      'ip6?tables -F|--flush',
      'nft flush ruleset',
      'ufw reset',
      'security delete-keychain',
      'gpg2? --delete-secret-keys|--delete-secret-key|--delete-secret-and-public-keys',
    ],
  },
];
