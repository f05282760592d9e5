// Connects the generated protocol types to the hooks and to the requests that `Client` makes.
import type {
  AlertResult,
  ChangeSettings,
  Command,
  Commands,
  GetPanel,
  Messages,
  MoveResult,
  Panel,
  ReplyError,
  SettingsResult,
} from "../protocol";

/** The message and the result of each hook. `onAction` has the result of whichever command it is given. */
export interface Hooks extends Messages {
  onAction: { keys: Command; result: unknown };
  onTokenDrop: Commands["drop"];
  onContextMenu: Commands["menu"];
  onRoomSettings: { keys: Partial<ChangeSettings> & Pick<GetPanel, "known">; result: SettingsResult | Panel };
}

/** A reply, or the error `offline` that the client gives when it could not get one. */
export interface Response<Result> {
  ok: boolean;
  result?: Result;
  error?: Omit<ReplyError, "code"> & { code: ReplyError["code"] | "offline" };
}

/** The keys that the shim acts on in the result of any command. Only `move` and `drop` have `engage`. */
export type AnyResult = Partial<MoveResult & AlertResult>;

/** What a panel depends on that only this page knows. */
export interface PanelContext {
  targets: string[];
  peersWithoutShim: string[];
}
